import { z } from "zod";
import { label } from "./common.js";
import { PERMISSIONS, ROLES } from "./roles.js";
import { workspaceViewSchema } from "./workspace.js";

const MIN_PASSWORD_LENGTH = 10;

export const emailSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .regex(/^[^\s\p{C}@<>(),;:"\\]+@[\p{L}\p{M}\d.-]+$/u, "Write an email address, like ada@example.com.");
const password = z.string().min(1).max(1000);
const newPassword = z.string().min(MIN_PASSWORD_LENGTH, `Use at least ${MIN_PASSWORD_LENGTH} characters.`).max(1000);
const token = label.describe("What follows the # in the link.");
const role = z.enum(ROLES);

export const visitorAssert = z.boolean().describe("May act as a stated visitor. An owner always may.");

export const suspended = z.boolean().describe("It came back with a backup, and is refused until an owner confirms it.");

export const setupSchema = z.strictObject({
  token,
  email: emailSchema,
  name: label,
  password: newPassword,
  workspace_name: label.optional(),
});
export type Setup = z.output<typeof setupSchema>;

export const signInSchema = z.strictObject({ email: emailSchema, password });
export type SignIn = z.output<typeof signInSchema>;

export const passwordChangeSchema = z.strictObject({ current_password: password, password: newPassword });
export type PasswordChange = z.output<typeof passwordChangeSchema>;

export const accountChangeSchema = z.strictObject({ name: label });

export const signedInSchema = z.object({ workspace_id: z.string().describe("The workspace to open.") });
export type SignedIn = z.output<typeof signedInSchema>;

export const membershipSchema = z.object({ id: z.string(), name: z.string(), role });

export const meSchema = z.object({
  id: z.string().describe("The member's id, or the key's."),
  name: z.string(),
  email: z.string().nullable().describe("A key has none."),
  role,
  permissions: z.array(z.enum(PERMISSIONS)),
  workspace: workspaceViewSchema,
  workspaces: z.array(membershipSchema).describe("All that the caller can switch to."),
});
export type Me = z.output<typeof meSchema>;

export const memberSchema = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string(),
  role,
  visitor_assert: visitorAssert,
  suspended,
  created_at: z.string(),
});
export type Member = z.output<typeof memberSchema>;

export const memberChangeSchema = z.strictObject({ role, visitor_assert: visitorAssert }).partial();
export type MemberChange = z.output<typeof memberChangeSchema>;

export const newInvitationSchema = z.strictObject({ email: emailSchema, role });
export type NewInvitation = z.output<typeof newInvitationSchema>;

export const invitationSchema = z.object({
  id: z.string(),
  email: z.string(),
  role,
  invited_by: z.string(),
  expires_at: z.string(),
});
export type Invitation = z.output<typeof invitationSchema>;

export const createdInvitationSchema = invitationSchema.extend({ url: z.string().describe("Shown only this once.") });
export type CreatedInvitation = z.output<typeof createdInvitationSchema>;

export const linkSchema = z.strictObject({ token });

export const invitationPreviewSchema = z.object({
  workspace_name: z.string(),
  email: z.string(),
  role,
  signed_in: z.boolean().describe("This browser is signed in with that address, so the token alone joins."),
});
export type InvitationPreview = z.output<typeof invitationPreviewSchema>;

export const joinSchema = z.strictObject({
  token,
  name: label.optional(),
  password: newPassword.optional().describe("A new one, or the one that this address already signs in with."),
});
export type Join = z.output<typeof joinSchema>;
