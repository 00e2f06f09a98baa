/** This release of agentlane. It is not read from package.json, which a program that bundles agentlane does not have. */
export const PACKAGE_VERSION = '0.2.0'
