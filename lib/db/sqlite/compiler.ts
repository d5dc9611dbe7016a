import { PrimitiveValueListNode, SqliteQueryCompiler, type BinaryOperationNode } from "kysely";

/** Binds the list after `in` as one value, so that it may be of any length and its statement is prepared once. */
export class SqliteCompiler extends SqliteQueryCompiler {
  protected override visitBinaryOperation(node: BinaryOperationNode): void {
    if (!PrimitiveValueListNode.is(node.rightOperand)) return super.visitBinaryOperation(node);
    this.visitNode(node.leftOperand);
    this.append(" ");
    this.visitNode(node.operator);
    this.append(" (select value from json_each(");
    this.appendValue(node.rightOperand.values);
    this.append("))");
  }
}
