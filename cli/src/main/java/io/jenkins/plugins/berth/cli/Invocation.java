package io.jenkins.plugins.berth.cli;

import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Map;

/** What one run of the command may touch of its process. */
record Invocation(InputStream in, PrintWriter out, PrintWriter err, Map<String, String> environment) {}
