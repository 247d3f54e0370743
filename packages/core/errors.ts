/** A mistake in a command, an option or a settings file. Nothing has been done. */
export class UsageError extends Error {
  override name = "UsageError";
}

/** Why one input has no mask. The message gives the cause in plain words; whoever reports it adds the file's name. */
export class InputError extends Error {
  override name = "InputError";
  readonly status: "failed" | "skipped" = "failed";
  /** Whether the same input and settings could succeed another time. */
  readonly passing: boolean = false;
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** The file is plainly no thermal frame. */
export class NotThermal extends InputError {
  override name = "NotThermal";
  override readonly status = "skipped";
}

/** The input could not be done now, for a reason outside the file: a later run tries it again. */
export class PassingFailure extends InputError {
  override name = "PassingFailure";
  override readonly passing = true;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
