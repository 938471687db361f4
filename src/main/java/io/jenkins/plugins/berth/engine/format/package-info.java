/**
 * Reads and writes YAML, JSON and TOML as Helm does, to and from plain maps, lists and scalars. It touches neither
 * files nor the network, instantiates no class that a document names, and its errors quote no value.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.format;

import org.jspecify.annotations.NullMarked;
