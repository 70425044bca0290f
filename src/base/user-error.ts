/** Says, in words meant for the user, why something will not be done. */
export class UserError extends Error {}
