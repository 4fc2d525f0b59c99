<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.skep</groupId>
    <artifactId>skep</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>hive-backports</artifactId>
  <description>The classes of Hive 4.1 that its geospatial functions and its estimates of distinct values need, and that Hive 2.3 lacks.</description>

  <dependencies>
    <dependency>
      <groupId>com.esri.geometry</groupId>
      <artifactId>esri-geometry-api</artifactId>
      <version>2.2.4</version>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.hive</groupId>
      <artifactId>hive-exec</artifactId>
      <version>${hive.reference.version}</version>
      <!-- This keeps the original off the class path of other modules. -->
      <optional>true</optional>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <!-- The classes are unpacked once, as in metastore-protocol and for the same reasons. -->
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <skip>${relocated}</skip>
              <outputFile>${project.build.directory}/relocated.zip</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <excludes>
                  <exclude>com.esri.geometry:*</exclude>
                  <exclude>dev.skep:*</exclude>
                  <exclude>org.jspecify:*</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <includes>
                    <include>META-INF/LICENSE</include>
                    <include>META-INF/NOTICE</include>
                    <include>org/apache/hadoop/hive/common/ndv/**</include>
                    <include>org/apache/hadoop/hive/ql/io/esriJson/**</include>
                    <include>org/apache/hadoop/hive/ql/udf/esri/*.class</include>
                  </includes>
                </filter>
              </filters>
              <relocations>
                <!-- Hive's jar has its own copies of Guava and Jackson, for which Spark's serve. -->
                <relocation>
                  <pattern>org.apache.hive.com.</pattern>
                  <shadedPattern>com.</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.1.0</version>
        <executions>
          <execution>
            <id>look-for-classes</id>
            <phase>initialize</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <exportAntProperties>true</exportAntProperties>
              <target>
                <condition property="relocated" else="false">
                  <available file="${project.build.directory}/relocated"/>
                </condition>
              </target>
            </configuration>
          </execution>
          <execution>
            <phase>process-resources</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <skip>${relocated}</skip>
              <target>
                <unzip src="${project.build.directory}/relocated.zip" dest="${project.build.outputDirectory}"/>
                <touch file="${project.build.directory}/relocated"/>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
