import { Check, Copy } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Button, type ButtonProps } from "./button";
import { copyText, type TextToCopy } from "./clipboard";

const CONFIRMATION_MS = 1500;

export function CopyButton({ text, children = "Copy", ...rest }: ButtonProps & { text: TextToCopy }): ReactNode {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <Button icon={copied ? Check : Copy} onClick={async () => setCopied(await copyText(text))} {...rest}>
      {children}
    </Button>
  );
}
