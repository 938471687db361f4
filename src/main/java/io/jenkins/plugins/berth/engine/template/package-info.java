/**
 * Go's {@code text/template} language with the Sprig and format functions that Helm offers. It knows nothing of charts
 * and reaches neither the environment, the file system nor the network. Parse with {@link Template}, collect in a
 * {@link TemplateSet} and run with a {@link Renderer}.
 */
@org.jspecify.annotations.NullMarked
package io.jenkins.plugins.berth.engine.template;
