// The bundler puts it in as text.
declare module "*/report.css" {
  const text: string;
  export default text;
}
