/** The steps that plan and deploy the releases of a Helmfile, and their graph on the build's page. */
@NullMarked
package io.jenkins.plugins.berth.jenkins.set;

import org.jspecify.annotations.NullMarked;
