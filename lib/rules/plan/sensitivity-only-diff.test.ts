import { update } from "../../testing/plans";
import { testRule } from "../../testing/rules";

const warning = (rest) => `# Warning: this attribute value will be marked as sensitive and will not
# display in UI output after applying this change.${rest}`;

testRule("sensitivity-only-diff", {
  quiet: {
    "a sensitive value that changes": update("~ motto = (sensitive value)"),
    "a value that changes as it becomes sensitive": update(warning(""), "~ motto = (sensitive value)"),
  },
  reports: {
    "a value that stays": {
      input: update(warning(" The value is unchanged."), "~ motto = (sensitive value)"),
      mentions: ["motto", "no real change"],
      confidence: "certain",
    },
  },
});
