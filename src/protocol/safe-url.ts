/** The address if it is a whole one of these schemes, with no user name to disguise its host. */
export function safeUrl(text: string | undefined, schemes = /^https?:$/): string | undefined {
  try {
    const { protocol, username, password, href } = new URL(text ?? "");
    return schemes.test(protocol) && !username && !password ? href : undefined;
  } catch {
    return undefined;
  }
}
