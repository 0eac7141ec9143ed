package dev.crib;

import java.util.List;
import org.graalvm.nativeimage.hosted.Feature;
import org.graalvm.nativeimage.hosted.RuntimeReflection;

/** Lets Jackson bind any of Crib's records and enums in the native image, so that none can be left unregistered. */
public final class RecordBinding implements Feature {
    @Override
    public void beforeAnalysis(BeforeAnalysisAccess access) {
        for (Class<?> base : List.of(Record.class, Enum.class))
            access.registerSubtypeReachabilityHandler(
                    (_, type) -> {
                        if (type.getName().startsWith("dev.crib.")) register(type);
                    },
                    base);
    }

    private static void register(Class<?> type) {
        RuntimeReflection.register(type);
        RuntimeReflection.register(type.getInterfaces());
        RuntimeReflection.register(type.getDeclaredFields());
        RuntimeReflection.register(type.getDeclaredMethods());
        RuntimeReflection.registerAllDeclaredMethods(type);
        RuntimeReflection.registerAllDeclaredFields(type);
        if (!type.isRecord()) return;
        RuntimeReflection.register(type.getDeclaredConstructors());
        RuntimeReflection.registerAllDeclaredConstructors(type);
        RuntimeReflection.registerAllRecordComponents(type);
    }
}
