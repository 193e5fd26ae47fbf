import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { changes } from "../app/house.ts";
import { words } from "../app/language.ts";
import { Form, type FormProps } from "./form.tsx";

const t = words({ en: { cancel: "Cancel" }, zh: { cancel: "取消" } });

const shown = signal<JSX.Element | null>(null);

/** A dialog belongs to the page, because the row that opened it may scroll away. */
export function showDialog(dialog: JSX.Element): void {
  shown.value = dialog;
}

export const DialogHost = (): JSX.Element | null => shown.value;

/** A modal form, which closes when it has been submitted with success. */
export function Dialog({ title, onSubmit, ...form }: FormProps & { title: string }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = (): void => dialog.current?.close();
  const submit = async (fields: Record<string, string>): Promise<void> => {
    await onSubmit(fields);
    changes.value++;
    close();
  };
  const cancel = (
    <button type="button" class="button" onClick={close}>
      {t.cancel}
    </button>
  );
  return (
    <dialog ref={dialog} class="card" aria-labelledby="dialog-title" onClose={() => (shown.value = null)}>
      <h2 id="dialog-title">{title}</h2>
      <Form {...form} onSubmit={submit} beside={cancel} />
    </dialog>
  );
}
