// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are shell variables.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ImportError, importCurl } from "../../src/import/index.js";

const request = (command) => importCurl(command).request;
const FORM = "application/x-www-form-urlencoded";

describe("options", () => {
  test.each([
    ["-sSLkXDELETE x.example/a", { method: "DELETE", url: "http://x.example/a" }],
    ["-o out.json -w %{http_code} -m 5 --retry 3 x.example", { method: "GET", url: "http://x.example/" }],
    ["--sil --no-buffer --request=PUT --url x.example", { method: "PUT" }],
    ["-I -G -d a=1 x.example?b=2#top", { method: "HEAD", url: "http://x.example/?b=2&a=1", body: null }],
    ["x.example -d a=1 --data-raw @b -d ''", { method: "POST", body: "a=1&@b&", headers: { "content-type": FORM } }],
    ["x.example --data-urlencode 'q=a b&é' --data-urlencode =c/d", { body: "q=a+b%26%C3%A9&c%2Fd" }],
    ["x.example --url-query 'q=a b' --url-query +r=%20", { url: "http://x.example/?q=a+b&r=%20" }],
    [`x.example --json '{"a":' --json '1}'`, { body: '{"a":1}', headers: { accept: "application/json" } }],
    ["-T docs/a.pdf x.example/files/", { method: "PUT", url: "http://x.example/files/a.pdf" }],
    [String.raw`'x.example/?a\[0\]=1'`, { url: "http://x.example/?a[0]=1" }],
    ["x.example -F a=1", { method: "POST", body: expect.stringContaining('name="a"\r\n\r\n1\r\n') }],
  ])("%s", (options, expected) => expect(request(`curl ${options}`)).toMatchObject(expected));

  test.each([
    ["-H 'A;' -H 'B:' -H C -H 'D:  x:y ' -H 'd: z'", { a: "", d: "x:y, z" }],
    ["-d a=1 -H Content-Type:", {}],
    [
      "-b a=1 -b b=2 -b jar.txt -A Bot -e 'r.example;auto'",
      { cookie: "a=1; b=2", "user-agent": "Bot", referer: "r.example" },
    ],
    ["-r 5 -z '-21 Oct 2015'", { range: "bytes=5-", "if-unmodified-since": "Wed, 21 Oct 2015 00:00:00 GMT" }],
    ["--oauth2-bearer abc", { authorization: "Bearer abc" }],
    ["-u a:b -H 'authorization: Token c'", { authorization: "Token c" }],
  ])("%s sets exactly its headers", (options, headers) => {
    expect(request(`curl x.example ${options}`).headers).toEqual(headers);
  });

  test("a login in the URL moves to a header", () => {
    const { url, headers } = request("curl https://a%40b:c@x.example/p");
    expect([url, headers]).toEqual(["https://x.example/p", { authorization: `Basic ${btoa("a@b:c")}` }]);
  });
});

describe("as people paste it", () => {
  const clean = request(`curl 'https://x.example/a?b=1&c=2' -H 'X-Shop: 7' -d '{"note":"late"}'`);
  const url = "https://x.example/a?b=1&c=2";
  test.each(
    Object.entries({
      "BOM, CRLF and a space after the backslash": `\uFEFFcurl '${url}' \\ \r\n  -H 'X-Shop: 7' \\\r\n  -d '{"note":"late"}'\r\n`,
      "a fence, a comment and a prompt": `\`\`\`sh\n# Add a note\n$ curl "${url}" \\\n> -H X-Shop:\\ 7 -d "{\\"note\\":\\"late\\"}"\n\`\`\``,
      "typographic quotes and dashes": `curl\u00a0“${url}” –H ‘X-Shop: 7’ —data ‘{“note”:“late”}’`,
      "lost line breaks": `curl '${url}' \\ -H 'X-Shop: 7' \\ -d '{"note":"late"}'`,
      "lost backslashes": `curl '${url}'\n  -H 'X-Shop: 7'\n  -d '{"note":"late"}'`,
      "an unquoted URL and a pipe": `A=1 /usr/bin/curl ${url} -H 'X-Shop: 7' -d '{"note":"late"}' 2>/dev/null | jq .`,
      "ANSI quotes": String.raw`curl '${url}' -H $'X-Shop:\x207' -d $'{"note":"l\u0061\164e"}'`,
      "a here-document": `curl '${url}' -H 'X-Shop: 7' -d @- <<'EOF'\n{"note":\n"late"}\nEOF`,
      "an echo": `echo '{"note":"late"}' | curl '${url}' -H 'X-Shop: 7' -d @-`,
      PowerShell: `curl.exe "${url}" \`\n -H "X-Shop: 7" \`\n -d '{"note":"late"}'`,
      "a browser's cmd": `curl ^"${url.replace("&", "^&")}^" ^\r\n -H ^"X-Shop: 7^" ^\r\n -d ^"^{^\\^"note^\\^":^\\^"late^\\^"^}^"`,
      "plain cmd": `curl "${url}" ^\n -H "X-Shop: 7" ^\n -d "{""note"":\\"late\\"}"`,
    }),
  )("%s", (_, command) => expect(request(command)).toEqual(clean));

  test("variables and substitutions stay as they are", () => {
    const { headers } = request('curl x.example -H "A: $ONE ${TWO} $(cat "a b")" -H B:`id -u`');
    expect(headers).toEqual({ a: '$ONE ${TWO} $(cat "a b")', b: "`id -u`" });
  });

  test("any text survives single quotes", () => {
    fc.assert(
      fc.property(fc.string({ unit: "grapheme" }), (text) => {
        expect(request(`curl x.example --data-raw '${text.replaceAll("'", String.raw`'\''`)}'`).body).toBe(text);
      }),
    );
  });
});

describe("a broken command", () => {
  test.each([
    ["curl x.example \\\n  -H 'A: secret", /never closed/, 2, 6],
    ["curl x.example --heder a", /no option --heder/, 1, 16],
    ["curl x.example --dat a", /could be/, 1, 16],
    ["curl x.example -H", /needs a value/, 1, 16],
    ["curl -s", /no URL/, 1, 8],
    ["wget x.example", /not a cURL command/, 1, 1],
    [`curl x.example -d ${"a".repeat(1 << 20)}`, /longer than 1 MB/, 1, 1],
  ])("%# is refused at its position", (command, message, line, column) => {
    const expected = { code: "invalid_import", message: expect.stringMatching(message), line, column };
    expect(() => importCurl(command)).toThrow(ImportError);
    expect(() => importCurl(command)).toThrow(expect.objectContaining(expected));
  });
});
