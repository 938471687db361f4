/**
 * The pages and the remote API that show what builds did to releases, and that refresh, compare and roll back. Their
 * data comes from the engine. This package adds addresses, permissions and credentials.
 */
@NullMarked
package io.jenkins.plugins.berth.jenkins.history;

import org.jspecify.annotations.NullMarked;
