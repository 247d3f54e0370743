export interface Statement {
  Action: string[];
  Resource: $util.Input<string>[];
  Principal?: object;
  Condition?: object;
}

export function allowing(...statements: Statement[]): $util.Output<string> {
  return $jsonStringify({ Version: "2012-10-17", Statement: statements.map((each) => ({ Effect: "Allow", ...each })) });
}

/** A role that a service takes on for this account only. */
export function serviceRole(name: string, service: string, ...statements: Statement[]): $util.Output<string> {
  const Condition = { StringEquals: { "aws:SourceAccount": aws.getCallerIdentityOutput({}).accountId } };
  const trust = { Effect: "Allow", Action: "sts:AssumeRole", Principal: { Service: service }, Condition };
  const role = new aws.iam.Role(`${name}Role`, {
    assumeRolePolicy: $jsonStringify({ Version: "2012-10-17", Statement: [trust] }),
  });
  const policy = new aws.iam.RolePolicy(`${name}Policy`, { role: role.name, policy: allowing(...statements) });
  // Whatever uses the role waits for its policy.
  return policy.id.apply(() => role.arn);
}
