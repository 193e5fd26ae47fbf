import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { explain } from "../app/format.ts";

export interface FormProps {
  /** The name of its button. */
  action: string;
  dangerous?: boolean;
  /** Gets the trimmed fields. What it throws is shown in the form, which keeps what was typed. */
  onSubmit(fields: Record<string, string>): Promise<void>;
  children: ComponentChildren;
}

export function Form(props: FormProps & { beside?: JSX.Element }): JSX.Element {
  const [state, setState] = useState<{ busy?: true; fault?: string }>({});
  const submit = async (event: JSX.TargetedSubmitEvent<HTMLFormElement>): Promise<void> => {
    event.preventDefault();
    if (state.busy) return;
    const fields = [...new FormData(event.currentTarget)].map(([name, value]) => [name, `${value}`.trim()]);
    setState({ busy: true });
    try {
      await props.onSubmit(Object.fromEntries(fields));
      setState({});
    } catch (error) {
      setState({ fault: explain(error) });
    }
  };
  return (
    <form class="form" method="post" onSubmit={submit}>
      {props.children}
      {state.fault && (
        <p class="fault" role="alert">
          {state.fault}
        </p>
      )}
      <div class="row end">
        {props.beside}
        <button type="submit" class={`button ${props.dangerous ? "danger" : "primary"}`} aria-disabled={state.busy}>
          {props.action}
        </button>
      </div>
    </form>
  );
}
