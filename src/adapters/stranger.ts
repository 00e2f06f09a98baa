/**
 * Where the site index's requests seem to come from. An address can be a credential and everyone is served the
 * index, so it is never the visitor's. This one is reserved for documentation (RFC 5737): no allow list holds it.
 */
export const STRANGER_ADDRESS = '192.0.2.1'
