import { Component, type ReactNode } from "react";
import type { Failure } from "../../workers/failure";
import { ErrorState } from "../ui/loading/states";

const NOT_SHOWN: Failure = {
  code: "bug",
  message:
    "This part of tfsift could not be shown. Your log and decisions are still here. If it goes on, save your settings and reload the page.",
};

/** Keeps a screen that fails to load or to draw from taking the whole app down. */
export class Boundary extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    if (!this.state.failed) return this.props.children;
    return <ErrorState error={NOT_SHOWN} onRetry={() => this.setState({ failed: false })} />;
  }
}
