import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { SIGNING_CODE } from "../../web/dashboard/pages/install/signing-code.js";
import { ANN, MY_ORDER, openSite } from "../widget/site.js";
import { visitorAt } from "../widget/visitor.js";

/** For each language: how it runs a script, and the lines that give the snippet a user and print its token. */
// Another python3 may come first on PATH, and not see the system's packages.
const PYTHON_WITH_JWT = spawnSync("python3", ["-c", "import jwt"]).status === 0 ? "python3" : "/usr/bin/python3";

const RUNS = {
  "Node.js": [
    [process.execPath, "--input-type=module", "-e"],
    `const user = { id: 1, email: "${ANN.email}" };`,
    "console.log(token);",
  ],
  Python: [[PYTHON_WITH_JWT, "-c"], `class user: id, email = 1, "${ANN.email}"`, "print(token)"],
  PHP: [["php", "-r"], `$user = (object) ['id' => 1, 'email' => '${ANN.email}'];`, "echo $token;"],
  Ruby: [["ruby", "-e"], `user = Struct.new(:id, :email).new(1, "${ANN.email}")`, "puts token"],
};

test.for(Object.keys(SIGNING_CODE))("the %s snippet signs a customer in", async (language, { skip }) => {
  const site = await openSite();
  const [[program, ...args], before, after] = RUNS[language];
  const script = [before, SIGNING_CODE[language], after].join("\n");
  const env = { ...process.env, SPLICEBOX_WIDGET_SECRET: site.secret };
  const { error, stdout, stderr } = spawnSync(program, [...args, script], { env, encoding: "utf8" });
  const isMissing = error?.code === "ENOENT" || /No module named 'jwt'|such file -- jwt/.test(stderr);
  skip(isMissing && !process.env.SPLICEBOX_TEST_NO_SKIPS, `${program} or its jwt library is not installed`);

  await visitorAt(site, { token: stdout.trim() }).say(MY_ORDER);
  expect(site.calls("/orders"), stderr).toHaveLength(1);
});
