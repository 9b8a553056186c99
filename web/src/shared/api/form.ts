/** The `bodySerializer` of a multipart call. Fields without a value are left out. */
export function asForm(body: object | undefined): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(body ?? {})) {
    if (value != null) form.append(name, value instanceof Blob ? value : String(value));
  }
  return form;
}

/** OpenAPI describes a file as a string. */
export const filePart = (file: File) => file as unknown as string;
