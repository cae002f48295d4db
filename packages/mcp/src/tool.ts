import { GrailError, isUnsafeNumber, messageOf } from '@grail/model';
import { type CallToolResult, fromJsonSchema, type JsonSchemaType, type McpServer } from '@modelcontextprotocol/server';

export interface Tool<Input> {
  name: string;
  description: string;
  properties: Record<string, JsonSchemaType>;
  required?: string[];
  readOnly: boolean;
  /** `abandoned` aborts once the agent no longer waits for the answer. */
  run(input: Input, abandoned: AbortSignal): object | Promise<object>;
}

export function addTool<Input>(server: McpServer, tool: Tool<Input>): void {
  const { name, description, properties, required, readOnly, run } = tool;
  const inputSchema = fromJsonSchema<object>({ type: 'object', properties, required, additionalProperties: false });
  const config = { description, inputSchema, annotations: { readOnlyHint: readOnly } };
  server.registerTool(name, config, async (input, { mcpReq }): Promise<CallToolResult> => {
    try {
      JSON.stringify(input, refuseRounded);
      const answer = await run(input as Input, mcpReq.signal);
      return { content: [{ type: 'text', text: JSON.stringify(answer) }], structuredContent: answer };
    } catch (error) {
      return { content: [{ type: 'text', text: messageOf(error) }], isError: true };
    }
  });
}

/** The SDK has already parsed the message, so such a number's last digits are gone. */
function refuseRounded(key: string, value: unknown): unknown {
  if (typeof value !== 'number' || !isUnsafeNumber(String(value))) return value;
  throw new GrailError('INVALID_ARGUMENT', `The number in "${key}" is too large to hold exactly. Send it as a string.`);
}
