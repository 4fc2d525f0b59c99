package dev.skep.compiler.statement;

import dev.skep.warehouse.table.TableName;

/**
 * ALTER TABLE or ALTER VIEW.
 *
 * @param partition empty unless the change is to some partitions
 */
public record AlterTable(
    TableName table, boolean isView, PartitionSpec partition, Alteration alteration)
    implements Statement {}
