// Asking the workbench's server. A failure is thrown with words that can be shown.

const GONE = "The workbench has stopped, and all that it saved is safe. Start it again with “storystitch serve”.";

export async function ask(address, body) {
  const isData = body && !(body instanceof FormData || body instanceof URLSearchParams);
  const response = await fetch(address, {
    method: body ? "POST" : "GET",
    body: isData ? JSON.stringify(body) : body,
    headers: { Accept: "application/json", ...(isData && { "Content-Type": "application/json" }) },
  }).catch(() => Promise.reject(new Error(GONE)));
  const answer = await response.json().catch(() => ({ error: response.statusText }));
  if (!response.ok) throw Object.assign(new Error(answer.error), answer, { status: response.status });
  return answer;
}

export const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

// The cookie now holds the token, which should not be bookmarked or copied with a link.
const here = new URL(location.href);
here.searchParams.delete("token");
history.replaceState(null, "", here);
