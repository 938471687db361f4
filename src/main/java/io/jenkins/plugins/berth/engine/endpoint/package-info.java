/**
 * Makes the Services through which MongoDB and Ceph clients connect, and works out their addresses. It follows the
 * conventions of the Percona and Rook operators, touches only the Kubernetes API, and never talks to a database.
 */
@NullMarked
package io.jenkins.plugins.berth.engine.endpoint;

import org.jspecify.annotations.NullMarked;
