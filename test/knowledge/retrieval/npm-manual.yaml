# Model-labelled questions on the manual that ships with npm. Each lists the pages that answer it, by title.
answered:
  How do I check my dependencies for known vulnerabilities?: [npm-audit]
  What is the difference between npm ci and npm install?: [npm-ci]
  How can I clear the cache?: [npm-cache]
  I published something by mistake, how do I take it down?: [npm-unpublish]
  How do I warn people not to use an old version of my library?: [npm-deprecate]
  Which of my packages have newer releases available?: [npm-outdated]
  How do I give a colleague permission to publish my package?: [npm-owner, npm-access, npm-team, Organizations]
  How can I find out which account I am signed in as?: [npm-whoami]
  How do I turn on two-factor authentication?: [npm-profile]
  Where do globally installed packages end up on disk?: [Folders, npm-root, npm-prefix]
  How can I try my local library in another project without publishing it?: [npm-link, Developers]
  Why is this package in my node_modules?: [npm-explain]
  How do I release a beta without making it the latest version?: [npm-dist-tag, npm-publish]
  Should I commit the lock file?: [package-lock.json]
  How do I keep files out of the published tarball?: [npm-publish, Developers, package.json]
  How do I force a particular version of a nested dependency?: [package.json]
  How do I revoke an access token?: [npm-token]
  Where are the debug logs written?: [Logging, Config]
  How do I completely remove npm from my computer?: [Removal]
  How do I set up a monorepo?: [Workspaces]
  Can I run something automatically before publishing?: [Scripts]
  How do I pass extra arguments to a script?: [npm-run]
  How do I use a private registry for my company's scope?: [Scope, .npmrc, Registry, npm-login, npm-adduser]
  Hi, sorry to bother you, but we are behind a corporate proxy and nothing installs. What do I set?: [Config]
  How do I bump the version and create a git tag?: [npm-version]
  Can I install straight from a GitHub repository?: [npm-install, Package spec, package.json]
  what are peer dependancies: [package.json]
  How do I say which Node versions my package supports?: [package.json]
  How do I get a list of all components for our compliance team?: [npm-sbom]
  How can I support the maintainers of my dependencies financially?: [npm-fund, package.json]
  Can I run a command line tool without installing it?: [npx, npm-exec]
  How do I see what changed between two releases of a package?: [npm-diff]
  I have several copies of the same library, can I get rid of the extras?: [npm-dedupe, npm-find-dupes]
  Native addons broke after I upgraded Node, what now?: [npm-rebuild]
  How do I get tab completion in zsh?: [npm-completion]
  Is the registry reachable?: [npm-ping, npm-doctor]
  How do I start a new project?: [npm-init]
  Where does the per-user config file live?: [.npmrc, Config, npm-config]
  Can I reuse a version number after unpublishing it?: [npm-unpublish, npm-publish]
  How do I make my scoped package public?: [npm-access, Scope, npm-publish]
  shrinkwrap: [npm-shrinkwrap, npm-shrinkwrap.json]
  How do I save a package as a development dependency?: [npm-install, package.json]
  How do I stop my project from being published by accident?: [package.json, Registry]
  How do I add someone to a team?: [npm-team, Organizations]
  How do I delete packages that are no longer listed in package.json?: [npm-prune]
  What characters are allowed in a package name?: [package.json]
  How do I expose an executable from my package?: [package.json, Folders]
  How can I make the output less noisy?: [Logging, Config]
  How do I verify registry signatures?: [npm-audit]
  How do I sign out?: [npm-logout]
unanswered:
  - How much does the Pro plan cost?
  - Can I get a refund for last month?
  - How do I create a Python virtual environment?
  - How do I centre a div?
  - What is your phone number?
  - Why is my React component rendering twice?
  - How do I undo my last git commit?
  - Are you hiring?
  - How do I add an index in PostgreSQL?
  - Where is your head office?
  - What time is it?
  - Tell me a joke
  - Who won the world cup?
  - How do I cook rice?
  - What is the weather like today?
  - hello
  - Hi there!
  - thanks a lot
  - ok
  - good morning
  - yes
  - bye
  - How are you?
  - Who are you?
