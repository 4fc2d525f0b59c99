-- Run on Apache Hive 4.1.0 in UTC. Each table's files are in the folder of the same name.
CREATE TABLE kinds_text (id INT, b BOOLEAN, t TINYINT, sm SMALLINT, l BIGINT, f FLOAT, d DOUBLE, n DECIMAL(10,3), big DECIMAL(38,10), s STRING,
  c CHAR(4), v VARCHAR(6), bin BINARY, dt DATE, ts TIMESTAMP, a ARRAY<STRING>, m MAP<STRING,INT>, r STRUCT<x:INT,y:ARRAY<DATE>,z:CHAR(3)>);
INSERT INTO kinds_text VALUES
  (1, true, 7, 300, 9000000000, 1.5, 0.1, 12.345, 1234567890123456789012345678.0123456789, 'café 🐝', 'é', 'xyz', unhex('00FF10'), '2024-02-29', '2024-02-29 23:59:59.123456',
   array('a', CAST(NULL AS STRING), ''), map('k', 1, 'n', CAST(NULL AS INT)), named_struct('x', 5, 'y', array(DATE '1500-03-01'), 'z', CAST('a' AS CHAR(3))));
INSERT INTO kinds_text VALUES
  (2, false, -128, -32768, -1, -0.25, 1.0E20, -0.001, 100, '', 'abcd', 'longer', unhex('41'), '1500-03-01', '1500-03-01 01:02:03.5',
   array('c'), map('x', 2), named_struct('x', CAST(NULL AS INT), 'y', array(DATE '2000-01-01'), 'z', CAST('abc' AS CHAR(3))));
INSERT INTO kinds_text (id, n, dt, ts) VALUES (3, 0, '0001-01-01', '1969-12-31 23:59:58.25'), (4, NULL, NULL, NULL);
INSERT OVERWRITE TABLE kinds_text SELECT * FROM kinds_text ORDER BY id;
CREATE TABLE kinds_orc STORED AS ORC AS SELECT * FROM kinds_text;
CREATE TABLE kinds_parquet STORED AS PARQUET AS SELECT * FROM kinds_text;
CREATE TABLE kinds_sequencefile STORED AS SEQUENCEFILE AS SELECT * FROM kinds_text;
CREATE TABLE kinds_rcfile STORED AS RCFILE AS SELECT * FROM kinds_text;
CREATE TABLE kinds_rctext ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe' STORED AS RCFILE AS SELECT * FROM kinds_text;
CREATE TABLE kinds_avro LIKE kinds_text STORED AS AVRO;
INSERT INTO kinds_avro SELECT * FROM kinds_text;
CREATE TABLE kinds_jsonfile STORED AS JSONFILE AS SELECT * FROM kinds_text;
CREATE TABLE kinds_multidelimit ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.MultiDelimitSerDe' WITH SERDEPROPERTIES ('field.delim'='||') AS SELECT * FROM kinds_text;
SET hive.parquet.write.int64.timestamp=true;
SET hive.parquet.timestamp.time.unit=nanos;
SET hive.parquet.date.proleptic.gregorian=true;
CREATE TABLE kinds_parquet_nanos STORED AS PARQUET AS SELECT * FROM kinds_text;
