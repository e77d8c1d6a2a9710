import type { Metadata } from "next";
import type { ReactNode } from "react";
import { RESTORE_THEME } from "../components/shell/theme";
import "./globals.css";

export const metadata: Metadata = {
  title: "tfsift",
  description:
    "Redact a Terraform or OpenTofu debug log and find the provider bug in it, without it leaving your browser.",
  referrer: "no-referrer",
  icons: `${process.env.TFSIFT_ROOT}icon.svg`,
};

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    // A browser's translation would send the log's text to a server.
    <html lang="en" translate="no" suppressHydrationWarning>
      <head>
        <script>{RESTORE_THEME}</script>
      </head>
      <body>
        <noscript>tfsift reads your log in the browser, so it needs JavaScript.</noscript>
        {children}
      </body>
    </html>
  );
}
