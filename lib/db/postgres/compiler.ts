import {
  OperatorNode,
  PostgresQueryCompiler,
  PrimitiveValueListNode,
  type BinaryOperationNode,
} from "kysely";

/** Binds the list after `in` as one array, so that it may be of any length. */
export class PostgresCompiler extends PostgresQueryCompiler {
  protected override visitBinaryOperation(node: BinaryOperationNode): void {
    if (!PrimitiveValueListNode.is(node.rightOperand)) return super.visitBinaryOperation(node);
    const isNegated = OperatorNode.is(node.operator) && node.operator.operator === "not in";
    this.visitNode(node.leftOperand);
    this.append(isNegated ? " <> all(" : " = any(");
    this.appendValue(node.rightOperand.values);
    this.append(")");
  }
}
