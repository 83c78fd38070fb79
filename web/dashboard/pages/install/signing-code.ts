export const SIGNING_CODE = {
  "Node.js": `import { SignJWT } from "jose";

const token = await new SignJWT({ email: user.email, name: user.name })
  .setProtectedHeader({ alg: "HS256" })
  .setSubject(String(user.id))
  .setExpirationTime("1h")
  .sign(Buffer.from(process.env.SPLICEBOX_WIDGET_SECRET));`,

  Python: `import os, time, jwt  # PyJWT

claims = {"sub": str(user.id), "email": user.email, "exp": int(time.time()) + 3600}
token = jwt.encode(claims, os.environ["SPLICEBOX_WIDGET_SECRET"], algorithm="HS256")`,

  PHP: `$encode = fn ($bytes) => rtrim(strtr(base64_encode($bytes), '+/', '-_'), '=');

$claims = ['sub' => (string) $user->id, 'email' => $user->email, 'exp' => time() + 3600];
$signed = $encode('{"alg":"HS256"}') . '.' . $encode(json_encode($claims));
$token = $signed . '.' . $encode(hash_hmac('sha256', $signed, getenv('SPLICEBOX_WIDGET_SECRET'), true));`,

  Ruby: `require "jwt"

claims = { sub: user.id.to_s, email: user.email, exp: Time.now.to_i + 3600 }
token = JWT.encode(claims, ENV.fetch("SPLICEBOX_WIDGET_SECRET"), "HS256")`,
};

export const IDENTIFY = `(window.spliceboxReady ||= []).push((splicebox) => {
  splicebox.identify({ token }); // and splicebox.reset() when they sign out
});`;
