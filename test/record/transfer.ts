export async function exportOf(house, session, format = "bundle") {
  const response = await house.request("POST", `${session}/export?format=${format}`);
  if (!response.ok) throw new Error(await response.text());
  return Buffer.from(await response.arrayBuffer());
}

export const importInto = (house, bundle) =>
  house.call("POST", "/import", bundle, { "content-type": "application/gzip" });
