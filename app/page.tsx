import type { ReactNode } from "react";
import { App } from "../components/shell/app";

export default function Page(): ReactNode {
  return <App />;
}
