import { loadDeployment, openWork } from "../packages/pipeline/cloud/deployment.ts";
import { type PlanEvent, planRound, type Round } from "../packages/pipeline/cloud/plan.ts";

export async function handler(event: PlanEvent): Promise<Round> {
  return planRound(await openWork(), await loadDeployment(), event);
}
