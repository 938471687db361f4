/**
 * The built-in functions for passwords, keys and certificates. No other part of the template engine loads Bouncy Castle.
 */
@org.jspecify.annotations.NullMarked
package io.jenkins.plugins.berth.engine.template.internal.function.crypto;
