package org.clgauge.declare;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Has a child search for the best launch settings once per run. The measured forks are fresh, so
 * the search's luck is not in their results.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Tuned {
  /**
   * A tuned value of this name becomes JMH's operations per invocation. It keeps the score's
   * meaning fixed where the tuner chooses how much work one launch does.
   */
  String OPERATIONS = "operationsPerLaunch";

  /** The {@code Tuner}, with a public constructor that takes nothing. */
  Class<?> by();

  /** The parameters that the search depends on; cases that agree on them share one search. */
  String[] per() default {};
}
