/** Puts a little of everything in a Gitea: a repository `site` with history, issues and a release, and an organisation. */
export async function fillGitea({ url, user, token }: { url: string; user: string; token: string }): Promise<void> {
  const repo = `/repos/${user}/site`;
  const base64 = (text: string) => Buffer.from(text).toString("base64");
  const steps: [path: string, body: object][] = [
    ["/user/repos", { name: "site", auto_init: true, readme: "Default", default_branch: "main" }],
    [`${repo}/contents/index.js`, { content: base64("console.log(1);\n"), new_branch: "footer" }],
    [`${repo}/labels`, { name: "bug", color: "#ee0701" }],
    [`${repo}/milestones`, { title: "First release" }],
    [`${repo}/issues`, { title: "The footer is broken", labels: [1], milestone: 1, assignees: [user] }],
    [`${repo}/issues/1/comments`, { body: "It is on every page." }],
    [`${repo}/pulls`, { title: "Fix the footer", head: "footer", base: "main" }],
    [`${repo}/releases`, { tag_name: "v1.0.0", name: "First release" }],
    [`${repo}/wiki/new`, { title: "Home", content_base64: base64("Welcome") }],
    ["/orgs", { username: "acme" }],
    ["/orgs/acme/repos", { name: "handbook", auto_init: true }],
  ];
  for (const [path, body] of steps) {
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    const response = await fetch(`${url}/api/v1${path}`, { method: "POST", headers, body: JSON.stringify(body) });
    const text = await response.text();
    if (!response.ok) throw new Error(`POST ${path} answered ${response.status}: ${text}`);
  }
}
