package dev.skep.warehouse.format.container;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.skep.warehouse.format.record.FormatSettings;
import dev.skep.warehouse.format.record.Layout;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.util.ReflectionUtils;

/** Hadoop's codecs, for text files. */
public final class Compression {
  /** A factory takes milliseconds to make, which is too long to spend on each file. */
  private static final Cache<Configuration, CompressionCodecFactory> FACTORIES =
      Caffeine.newBuilder().weakKeys().weakValues().build();

  private Compression() {}

  /** The codec that a file's name asks for. */
  public static Optional<CompressionCodec> ofFile(Path file, Configuration conf) {
    return file.getName().indexOf('.') < 0
        ? Optional.empty()
        : Optional.ofNullable(FACTORIES.get(conf, CompressionCodecFactory::new).getCodec(file));
  }

  /** The codec that the session asks for, if it asks for compressed output. */
  static Optional<CompressionCodec> ofOutput(Layout layout, Configuration conf) {
    if (!layout.settings().get(FormatSettings.COMPRESS_OUTPUT)) {
      return Optional.empty();
    }
    String key = FormatSettings.OUTPUT_CODEC.key();
    String name =
        Stream.of(key, "mapred.output.compression.codec")
            .flatMap(each -> layout.settings().given(each).stream())
            .map(String::strip)
            .filter(given -> !given.isEmpty())
            .findFirst()
            .orElseGet(() -> conf.getTrimmed(key, DefaultCodec.class.getName()));
    return Optional.of(
        ReflectionUtils.newInstance(
            HiveClasses.load(name, CompressionCodec.class, "compression codec"), conf));
  }
}
