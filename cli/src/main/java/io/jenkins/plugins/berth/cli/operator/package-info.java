/**
 * {@code berth operator run}: runs Ansible for each resource of the kinds in a watches file. It stands on fabric8's
 * informers and leader election, because the Java Operator SDK needs a compiled class for every kind it reconciles.
 */
@NullMarked
package io.jenkins.plugins.berth.cli.operator;

import org.jspecify.annotations.NullMarked;
