/**
 * Installs, upgrades, rolls back and inspects releases, stored as Helm's own release Secrets. {@code Releases}
 * is the only entry point; its requests and results are immutable and
 * serializable. The package renders through {@code chart} and reaches the API server only through {@code cluster}.
 */
@org.jspecify.annotations.NullMarked
package io.jenkins.plugins.berth.engine.release;
