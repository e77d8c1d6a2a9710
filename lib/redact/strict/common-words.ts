export const COMMON_WORDS = `
api www mail subnet acl
`;
