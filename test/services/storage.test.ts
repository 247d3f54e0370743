import { describe, expect, test } from "vitest";
import { openStorage } from "../../packages/pipeline/storage/index.ts";
import { requestCounts } from "../../packages/pipeline/storage/storage.ts";
import { scratchFolder } from "../support/cli.ts";
import { bucketOf, putAll } from "../support/s3.ts";

const PLACES = { folder: async () => `${scratchFolder()}/in`, MinIO: async () => `${await bucketOf()}/in` };

describe.each(Object.entries(PLACES))("storage in %s", (_, newPlace) => {
  const holding = async (files = {}) => openStorage(await putAll(await newPlace(), files));
  const names = async (storage, options) => {
    const found = [];
    for await (const { name } of storage.list(options)) found.push(name);
    return found;
  };

  test("what is not there is undefined, and can be removed", async () => {
    const storage = await holding();
    expect([await storage.stat("a"), await storage.read("a"), await names(storage)]).toEqual([
      undefined,
      undefined,
      [],
    ]);
    await storage.remove("a");
  });

  test("odd names keep their content, and one stamp however they are reached", async () => {
    const odd = ["a b+c%20.png", "é/热?#&.png"];
    const storage = await holding(Object.fromEntries(odd.map((name) => [name, name])));
    expect(await names(storage)).toEqual(odd);
    for await (const listed of storage.list()) {
      const { bytes, entry } = await storage.read(listed.name);
      expect([bytes.toString(), entry, await storage.stat(listed.name)]).toEqual([listed.name, listed, listed]);
    }
  });

  test("new content has a new stamp, and a removal leaves nothing", async () => {
    const storage = await holding({ a: "one" });
    const { stamp } = await storage.stat("a");
    await storage.write("a", "other");
    expect((await storage.stat("a")).stamp).not.toBe(stamp);
    await storage.remove("a");
    expect(await names(storage)).toEqual([]);
  });

  test("a range ends with the file, and tells the whole size", async () => {
    const storage = await holding({ a: "0123456789" });
    for (const [offset, text] of [
      [2, "2345"],
      [8, "89"],
      [10, ""],
    ]) {
      const { bytes, entry } = await storage.read("a", { range: { offset, length: 4 } });
      expect([bytes.toString(), entry.size]).toEqual([text, 10]);
    }
  });

  test("a listing resumes behind any name, and keeps to a prefix", async () => {
    const all = ["a-1", "a.png", "a/b/c", "a/d", "ab", "b"];
    const storage = await holding(Object.fromEntries(all.map((name) => [name, "x"])));
    for (const [i, after] of all.entries()) expect(await names(storage, { after })).toEqual(all.slice(i + 1));
    for (const prefix of ["a", "a/", "a/b", "c"]) {
      expect(await names(storage, { prefix })).toEqual(all.filter((name) => name.startsWith(prefix)));
    }
  });

  test("a listing goes on past a page, and each page is counted", async () => {
    const storage = await holding();
    await Promise.all(Array.from({ length: 1003 }, (_, i) => storage.write(String(i), "x")));
    const before = requestCounts.list;
    expect(new Set(await names(storage)).size).toBe(1003);
    expect(requestCounts.list - before).toBe(2);
  });

  test("a name that is too long is the input's fault", async () => {
    await expect((await holding()).write("n".repeat(1030), "x")).rejects.toMatchObject({ code: "long-name" });
  });
});
