package io.jenkins.plugins.berth.engine.template.internal.value;

/** A complex128. Only a literal such as {@code 1+2i} makes one. */
public record Complex(double real, double imaginary) {}
