package dev.crib.rig;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A scenario that needs real processes. */
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfSystemProperty(named = "crib.binary", matches = ".+", disabledReason = "runs on the built program")
public @interface OnBinary {}
