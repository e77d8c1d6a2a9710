import type { ReactNode } from "react";
import { LogText } from "./log-text";

const CODE = /`([^`\n]+)`/g;

/** A finding's sentence. What it puts between backticks is set as code, and nothing else of Markdown is read. */
export function Prose({ text }: { text: string }): ReactNode {
  const pieces: ReactNode[] = [];
  let done = 0;
  for (const { 0: whole, 1: code, index } of text.matchAll(CODE)) {
    pieces.push(
      <LogText key={`before ${index}`} text={text.slice(done, index)} />,
      <code key={index} className="rounded-xs bg-hover box-decoration-clone px-0.5 font-mono font-normal text-[0.92em]">
        <LogText text={code} />
      </code>,
    );
    done = index + whole.length;
  }
  return (
    <>
      {pieces}
      <LogText text={text.slice(done)} />
    </>
  );
}
