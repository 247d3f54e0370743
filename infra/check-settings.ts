// Validates a settings file for a deploy, and prints a CheckedSettings. It is a program of its own because the
// settings' schema needs the kernels, which SST's build of the configuration does not carry.
import { Command } from "commander";
import { printJson, runProgram } from "../packages/cli/terminal.ts";
import { UsageError } from "../packages/core/errors.ts";
import { type CloudSettings, cloudSettingsOf, S3_PLACE } from "../packages/pipeline/cloud/settings.ts";
import { readSettingsFile, resolveSettings, type SettingsFile } from "../packages/pipeline/settings-file.ts";

export interface CheckedSettings {
  settings: SettingsFile;
  cloud: CloudSettings;
  galleries: string[];
}

/** The settings travel with each batch of uploads, within a state's 256 KiB. */
const MAX_BYTES = 100_000;

async function check(path: string): Promise<void> {
  const settings = await readSettingsFile(path);
  if (Buffer.byteLength(JSON.stringify(settings)) > MAX_BYTES) {
    throw new UsageError(`${path}: a stack takes at most ${MAX_BYTES / 1000} kB of settings`);
  }
  const settingsFor = resolveSettings(settings);
  const galleries = ["", ...Object.keys(settings.overrides ?? {})].flatMap((prefix) => {
    const { gallery } = settingsFor(prefix).settings;
    if (!gallery || S3_PLACE.test(gallery)) return gallery ?? [];
    throw new UsageError(`${path}: ${prefix && `overrides.${prefix}.`}gallery: a stack can only read an s3:// place`);
  });
  printJson({
    settings,
    cloud: cloudSettingsOf(settings),
    galleries: [...new Set(galleries)],
  } satisfies CheckedSettings);
}

await runProgram(new Command().argument("<file>").action(check));
