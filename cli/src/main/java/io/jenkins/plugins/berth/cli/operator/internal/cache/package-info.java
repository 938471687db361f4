/**
 * What the operator knows of the cluster: the kinds it serves, the watched objects, their owners, and which change
 * makes which resource due. It only reads.
 */
@NullMarked
package io.jenkins.plugins.berth.cli.operator.internal.cache;

import org.jspecify.annotations.NullMarked;
