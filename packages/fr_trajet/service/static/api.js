const FAILURES = {
  413: "Ce message est trop long.",
  422: "Je n’ai pas pu lire cette demande.",
  500: "Le service a échoué sur cette demande.",
};

/** The reference time that the address sets, for an old timetable. */
export const fixedNow = new URLSearchParams(location.search).get("now");
let clockError = 0;

/** By the service's clock, since the browser's may be wrong. */
export const present = () => fixedNow ?? `${new Date(Date.now() - clockError).toISOString().slice(0, 19)}Z`;
export const explain = (error) => FAILURES[error.status] ?? "Le service ne répond pas. Réessayez.";

export async function call(path, body, signal) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, { signal, ...post });
  clockError = Date.now() - Date.parse(response.headers.get("Date")) || 0;
  const answer = response.ok && (await response.json());
  signal?.throwIfAborted();
  if (!response.ok) throw Object.assign(new Error(response.statusText), { status: response.status });
  return answer;
}
