/** The bundler puts the script in as text. */
declare const text: string;
export default text;
