package dev.skep.compiler.function.runtime;

import dev.skep.api.runtime.LargeValues;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.codec.binary.Base64;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.unsafe.types.UTF8String;

/** Between strings and bytes. */
public final class Encodings {

  private static final List<String> PRIVILEGES =
      List.of("SELECT", "UPDATE", "CREATE", "DROP", "ALTER", "INDEX", "LOCK", "READ", "WRITE");

  private Encodings() {}

  /** Skips whatever is not a digit of Base64 or of its variant for URLs. */
  public static byte[] fromBase64(UTF8String text) {
    return Base64.decodeBase64(text.getBytes());
  }

  public static byte[] encode(UTF8String text, UTF8String charset) {
    try {
      ByteBuffer encoded = charset(charset).newEncoder().encode(CharBuffer.wrap(text.toString()));
      byte[] bytes = new byte[encoded.remaining()];
      encoded.get(bytes);
      return bytes;
    } catch (CharacterCodingException e) {
      throw Arguments.refusal("the string has a character that " + charset + " lacks", e);
    }
  }

  public static UTF8String decode(byte[] bytes, UTF8String charset) {
    try {
      return UTF8String.fromString(
          charset(charset).newDecoder().decode(ByteBuffer.wrap(bytes)).toString());
    } catch (CharacterCodingException e) {
      throw Arguments.refusal("the bytes are not valid " + charset, e);
    }
  }

  /** The text of a message in one of the formats of the metastore's notifications. */
  public static UTF8String message(UTF8String message, UTF8String format) {
    return switch (format.toString().toLowerCase(Locale.ROOT)) {
      case "json-0.2" -> message;
      case "gzip", "gzip(json-2.0)" ->
          UTF8String.fromBytes(gunzip(message, InputStream::readAllBytes));
      default ->
          throw Arguments.refusal("compressionFormat: " + format + " is not supported", null);
    };
  }

  /** Measures the result of {@link #message} by decompressing it into nothing. */
  public static long messageSize(UTF8String message, UTF8String format) {
    return format.toString().toLowerCase(Locale.ROOT).startsWith("gzip")
        ? gunzip(message, plain -> IOUtils.skip(plain, LargeValues.limit() + 1))
        : 0;
  }

  private static <T> T gunzip(UTF8String message, IOFunction<InputStream, T> reader) {
    try (InputStream input = new GZIPInputStream(new ByteArrayInputStream(fromBase64(message)))) {
      return reader.apply(input);
    } catch (IOException e) {
      throw Arguments.refusal("the message is not in gzip's format", e);
    }
  }

  /** The privileges that a list of flags grants, as Hive's system tables spell it. */
  public static ArrayData privileges(UTF8String text) {
    String[] flags = text.toString().split(" ", -1);
    int[] granted = IntStream.range(0, flags.length).filter(at -> flags[at].equals("1")).toArray();
    Arguments.require(
        Arrays.stream(granted).allMatch(at -> at < PRIVILEGES.size()),
        "there are only " + PRIVILEGES.size() + " privileges");
    return new GenericArrayData(
        Arrays.stream(granted).mapToObj(PRIVILEGES::get).map(UTF8String::fromString).toArray());
  }

  private static Charset charset(UTF8String name) {
    try {
      return Charset.forName(name.toString());
    } catch (IllegalArgumentException e) {
      throw Arguments.refusal("'" + name + "' is not a character set", e);
    }
  }
}
