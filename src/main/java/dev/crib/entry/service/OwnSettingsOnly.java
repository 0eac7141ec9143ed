package dev.crib.entry.service;

import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.config.SmallRyeConfigBuilderCustomizer;

/**
 * Keeps {@code QUARKUS_*} variables and other applications' files, which are meant for the user's work, from the
 * service.
 */
public final class OwnSettingsOnly implements SmallRyeConfigBuilderCustomizer {
    @Override
    public void configBuilder(SmallRyeConfigBuilder builder) {
        if (Boolean.getBoolean(Service.SERVING))
            builder.setAddDefaultSources(false).setAddSystemSources(false).setAddPropertiesSources(false);
    }

    @Override
    public int priority() {
        return Integer.MAX_VALUE;
    }
}
