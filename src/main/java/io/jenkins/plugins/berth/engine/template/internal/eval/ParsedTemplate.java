package io.jenkins.plugins.berth.engine.template.internal.eval;

import java.util.List;
import java.util.Map;

/**
 * What the parser makes of one file.
 *
 * @param hostCalls the calls of functions that are not built in, to be checked once those are known
 */
public record ParsedTemplate(String name, Map<String, Definition> definitions, List<FunctionCall> hostCalls) {}
