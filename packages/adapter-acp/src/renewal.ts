const refreshToken = /("refresh(?:_token|Token)?"\s*:\s*)"(?!1\/\/|gh[ou]_)(?:[^"\\]|\\.)+"/g;

/**
 * A login file that cannot renew its OAuth token: most providers spend a refresh token at its use, which would log the
 * user out. Google's and GitHub's are never spent, and so stay. Agents refuse a login that has none at all.
 */
export const withoutRenewal = (text: string): string => text.replaceAll(refreshToken, '$1"none"');
