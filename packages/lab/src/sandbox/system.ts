// What a trial sees of the operating system. Each mount slows every start of the sandbox, so there are few.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

export const software = [
  ...["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"],
  ...["Cellar", "opt", "lib"].map((name) => `/home/linuxbrew/.linuxbrew/${name}`),
];

/** The folders in /usr that are not software. Containers keep the user's own project there. */
export function besideSoftware(): string[] {
  return ["/usr", "/usr/local"].filter(existsSync).flatMap((prefix) =>
    readdirSync(prefix, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !/^(s?bin|lib.*|include|share|local)$/.test(entry.name))
      .map(({ name }) => join(prefix, name))
      .filter(mayHoldSomething),
  );
}

function mayHoldSomething(folder: string): boolean {
  try {
    return readdirSync(folder).length > 0;
  } catch {
    return true;
  }
}

/** Copies what programs need of /etc, to start and to trust certificates, to `etc` in this folder. */
export function copySettings(folder: string): void {
  const wanted =
    /^(ld\.so\..*|alternatives|ca-certificates|crypto-policies|localtime|os-release|protocols|services|mime\.types|terminfo|fonts|perl|python[\d.]*|java(-.*)?)$/;
  const certificates = [
    "ssl/certs",
    "ssl/cert.pem",
    "ssl/openssl.cnf",
    "pki/tls/certs",
    "pki/tls/cert.pem",
    "pki/ca-trust",
  ];
  const paths = [...readdirSync("/etc").filter((name) => wanted.test(name)), ...certificates].map(
    (name) => `/etc/${name}`,
  );
  // What this user cannot read, a trial could not read either.
  const script = 'to=$1; shift; mkdir -p "$to/etc"; cp -RP --parents "$@" "$to"; chmod -R u+w "$to"';
  execFileSync("/bin/sh", ["-c", script, "sh", folder, ...paths], { stdio: "ignore" });
}
