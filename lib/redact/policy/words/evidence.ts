// What a word's place tells of whose word it is. A term has a bit for each kind of place that it was seen in.

/** In a name, a tag's value, a description or a `for_each` key. */
export const NAME = 1 << 0;
/** It is the whole of such a name. */
export const WHOLE_NAME = 1 << 1;
/** In the name of a block, a variable or a tag, in an id, or in a path's member. */
export const LABEL = 1 << 2;
/** Where nothing says whose it is. */
export const LOOSE = 1 << 3;

/** In a key among known keys. */
export const KEY = 1 << 4;
/** Where an API's path has the API's words. */
export const PATH = 1 << 5;
/** In a status, a region or another choice from the vendor's list. */
export const CHOICE = 1 << 6;
/** In a stack trace, a standard header or a provider's address. */
export const CODE = 1 << 7;
/** In a resource type or a provider's name. */
export const TYPE = 1 << 8;
/** It stands where a resource type would, which counts if it starts with a provider's name. */
export const MAYBE_TYPE = 1 << 9;
export const PROVIDER = 1 << 10;
/** An everyday word in a sentence. */
export const SPOKEN = 1 << 11;
/** In the number of an error. */
export const ERROR_NUMBER = 1 << 12;
