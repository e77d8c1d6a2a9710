// The process in which trials run, so that one that hangs can be ended. It is sent a seed and answers with a failure.
import { failureOf, trialOf } from "./trial";

process.on("message", async (seed: number) => process.send?.({ failure: await failureOf(trialOf(seed)) }));
process.send?.({});
