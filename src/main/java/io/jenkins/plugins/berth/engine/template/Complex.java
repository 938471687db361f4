package io.jenkins.plugins.berth.engine.template;

/** A complex128. Only a literal such as {@code 1+2i} makes one. */
record Complex(double real, double imaginary) {}
