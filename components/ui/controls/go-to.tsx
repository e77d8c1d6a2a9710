import { type FormEvent, type ReactNode, type Ref, useState } from "react";
import { formatCount } from "../../../lib/text/format";
import { dismissError, notify } from "../../store/notices";
import { Input } from "./fields";

interface GoToProps {
  /** Such as "line". */
  noun: string;
  last: number;
  onGo(number: number): void;
  ref?: Ref<HTMLInputElement>;
}

/** Takes a number from 1 to `last`, on Enter. */
export function GoTo({ noun, last, onGo, ref }: GoToProps): ReactNode {
  const [text, setText] = useState("");
  const [invalid, setInvalid] = useState(false);

  function forgive(): void {
    if (invalid) dismissError();
    setInvalid(false);
  }

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const digits = text.replace(/[\s,#_]/g, "");
    const valid = /^\d+$/.test(digits) && Number(digits) >= 1 && Number(digits) <= last;
    setInvalid(!valid);
    if (valid) {
      setText("");
      // The keys now move on from where it went.
      event.currentTarget.querySelector("input")?.blur();
      onGo(Number(digits));
    } else notify(`Give a ${noun} number from 1 to ${formatCount(last)}.`, { tone: "danger" });
  }

  return (
    <form onSubmit={submit} className="flex">
      <Input
        ref={ref}
        label={`Go to ${noun}`}
        placeholder={`Go to ${noun}`}
        inputMode="numeric"
        enterKeyHint="go"
        aria-invalid={invalid}
        value={text}
        onChange={(typed) => {
          forgive();
          setText(typed);
        }}
        onBlur={forgive}
        className="w-28"
      />
    </form>
  );
}
